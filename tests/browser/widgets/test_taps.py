"""In Chromium: double taps, reloads, Back, and the player's window when the GM moves on."""

from playwright.sync_api import expect

from tests.support.playing import click, entries, idle, routine, start, use_dice


def tap_twice(page, button):
    """The second tap comes just as the first one's result is drawn, however slow the machine."""
    button.tap(trial=True)
    box = button.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate(
        """() => {
          const real = setTimeout;
          const held = [];
          window.setTimeout = (...timer) => held.push(timer);
          window.resume = () => {
            window.setTimeout = real;
            for (const timer of held) real(...timer);
          };
        }"""
    )
    for slip in (0, 6):
        page.touchscreen.tap(x + slip, y + slip)
        idle(page)
    page.evaluate("resume()")


def test_a_double_tap_acts_once_and_a_deliberate_one_still_counts(site, phone):
    phone.goto(site.widget_url("pursuit-tracker"))
    idle(phone)
    tap_twice(phone, phone.get_by_role("button", name="Start the example"))
    assert entries(phone) == 1
    tap_twice(phone, routine(phone))
    assert entries(phone) == 2
    routine(phone).tap()
    assert entries(phone) == 3
    for _ in range(2):  # With more phases, the dice could end the chase.
        click(phone, "Undo")
    for count in (2, 3):
        routine(phone).press("Enter")
        assert entries(phone) == count
    click(phone, "All chases")
    click(phone, "Start the example")
    click(phone, "All chases")
    delete = phone.locator(".cc-chases").get_by_role("button", name="Delete Bandits")
    expect(delete).to_have_count(2)
    tap_twice(phone, delete.first)
    expect(delete).to_have_count(1)
    click(phone, "Undo")
    expect(delete).to_have_count(2)


def test_start_pressed_twice_while_python_loads_makes_one_chase(site, page):
    page.goto(site.widget_url("pursuit-tracker"))
    page.get_by_role("button", name="Start the example").evaluate("b => { b.click(); b.click(); }")
    page.locator(".cc-play").wait_for(timeout=60_000)
    click(page, "All chases")
    expect(page.locator(".cc-chases li")).to_have_count(1)


def test_a_reload_and_back_keep_the_dice_and_the_place(site, phone):
    start(phone, site.widget_url("pursuit-tracker"))
    use_dice(phone)
    routine(phone).click()
    die = phone.locator('[name="rolls.0.face"]')
    die.fill("17")
    idle(phone)
    phone.reload()
    expect(die).to_have_value("17")
    idle(phone, slow=True)
    place = phone.evaluate("scrollTo(0, 9000), scrollY")  # The foot of the page.
    assert phone.locator("companion-widget").bounding_box()["y"] < 0
    phone.wait_for_function(f"history.state?.y === {place}")
    phone.locator("a.md-logo").first.evaluate("link => link.click()")
    expect(phone.locator(".cc-play")).to_have_count(0)
    phone.go_back()
    expect(die).to_have_value("17")
    idle(phone, slow=True)
    assert phone.evaluate("scrollY") == place


def test_a_link_with_inputs_opens_a_widget_at_its_start(site, phone):
    phone.goto(site.widget_url("pursuit-odds"))
    idle(phone, slow=True)
    phone.get_by_role("link", name="Run it in the tracker").click()
    expect(phone.locator('[name="in.name"]')).to_be_in_viewport()


def test_work_out_the_odds_opens_the_calculator_at_its_start(site, phone):
    phone.goto(site.url + "rules/nautical/chase-maneuvers/")
    phone.get_by_role("link", name="Work out the odds").last.click()
    idle(phone, slow=True)
    expect(phone.locator(".cc-headline")).to_be_in_viewport()
    assert phone.locator("companion-widget").bounding_box()["y"] >= 0


def test_the_player_window_says_that_the_gm_has_moved_on(site, context, page):
    start(page, site.widget_url("pursuit-tracker"))
    click(page, "Share and save")
    with context.expect_page() as opened:
        click(page, "Open the player view")
    players = opened.value
    expect(players.locator("h1")).to_have_text("Bandits in the hills")
    expect(players.locator("aside")).to_be_hidden()
    click(page, "All chases")
    click(page, "Start the example")
    expect(players.get_by_text("The GM has opened something else")).to_be_visible()
    expect(players.locator("h1")).to_have_text("Bandits in the hills")
    players.get_by_role("link", name="Show the new one").click()
    expect(players.locator("h1")).to_have_text("Bandits in the hills (2)")
    expect(players.locator("aside")).to_be_hidden()
