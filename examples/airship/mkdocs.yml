site_name: The Cloud Marches
site_url: !ENV SITE_URL
plugins:
  - companion
