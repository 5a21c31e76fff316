"""The GM edition, encrypted and published beside the players' site. `web/sealed/` opens it."""
