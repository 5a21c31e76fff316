site_name: House Rules
site_url: !ENV SITE_URL
plugins:
  - companion
