"""What people type, as typed values: YAML, forms, links and saves all come through here."""
