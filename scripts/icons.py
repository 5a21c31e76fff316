"""Draw the home-screen icons from icon.svg: `python -m scripts.icons`."""

from pathlib import Path

from tests.support.browser import chromium

STATIC = Path(__file__).parents[1] / "pyscript_widgets/campaign_widgets/web/offline"


def main() -> None:
    svg = (STATIC / "icon.svg").read_text(encoding="utf-8")
    with chromium() as browser:
        page = browser.new_page()
        # Phones cut their own shape out of an icon, so the colour runs to the edge.
        page.set_content(f'<body style="margin:4vw;background:#1d2b36;overflow:hidden">{svg}')
        for size in (180, 192, 512):
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=STATIC / f"icon-{size}.png")


if __name__ == "__main__":
    main()
