site_name: @@QUOTED_NAME@@
# The Pages workflow fills this in with the site's address.
site_url: !ENV SITE_URL
# Your notes. They are read where they are, and never changed.
@@FOLDERS@@
plugins:
  - companion:
      # Players see only the notes in these folders, and those that say `publish: true`.
      # For example: [Lore, "Sessions/Recaps"]. For every folder: ["."]
      public_notes: []
