site_name: @@QUOTED_NAME@@
# The Pages workflow fills this in with the site's address.
site_url: !ENV SITE_URL
plugins:
  - companion
