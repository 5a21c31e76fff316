"""A small vault of notes, as Obsidian writes them."""

import unicodedata

from tests.support.campaigns import TAVERN

NOTES = {
    "docs/Places/Old Harbour.md": """\
        ---
        aliases: [The Docks]
        tags: [place, coast/north]
        ---
        Tar and gulls.[^1] ^smell

        ## Inns

        The Eel. ![[bay.png|The bay|300]]

        ### Prices

        Dear.

        ## Ships

        None.

        ## GM notes

        Xyzzy sails with [[Mayor]]. #xyzzy ^xyzzy-block

        [[Inn]]
    """.replace("gulls.[^1] ^smell", "gulls.[^1] ^smell\n\n        [^1]: Loud ones."),
    "docs/Places/Inn.md": "A near inn.",
    "docs/Places/Map.md": "See [[Inn]].",
    "docs/People/Deep/Inn.md": "A far inn.",
    "docs/People/Mayor.md": "He lives by [[Old Harbour]]. #place",
    "docs/Ale.md": "My own ale.",
    f"docs/{unicodedata.normalize('NFD', 'Café')}.md": "Coffee.",
    "docs/gm/Xyzzy.md": "---\ntags: [place, xyzzy]\naliases: [The Old Man]\n---\n[[Old Harbour]]",
    "docs/art/bay.png": "png",
    "docs/art/song.mp3": "mp3",
    "docs/Templates/NPC.md": "---\nname: {{title}}\n---\nxyzzy",
    "docs/.obsidian/app.json": "{}",
    "rules_data/tavern.yaml": TAVERN,
}
