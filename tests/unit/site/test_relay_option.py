"""The option `relays`. Nothing here connects to any."""

import pytest

from campaign_companion.reading.config import read_config


def config_with(folder, option):
    file = folder / "mkdocs.yml"
    file.write_text(f"plugins:\n  - companion:\n      {option}\n", "utf-8")
    return read_config(file)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("[]", []),
        ("wss://a.example/mqtt", ["wss://a.example/mqtt"]),
        ("[' wss://a.example:8084', 'wss://a.example:8084']", ["wss://a.example:8084"]),
        ("[ws://127.0.0.1:9001, ws://localhost]", ["ws://127.0.0.1:9001", "ws://localhost"]),
    ],
)
def test_listed_relays_replace_the_public_ones(tmp_path, typed, expected):
    config = config_with(tmp_path, f"relays: {typed}")
    assert (config.relays, list(config.faults())) == (expected, [])


def test_by_default_there_are_three_secure_ones(tmp_path):
    relays = config_with(tmp_path, "public_files: []").relays
    assert [address.partition(":")[0] for address in relays] == ["wss"] * 3


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "or [] to turn invitations off"),
        ("false", "or [] to turn invitations off"),
        ("[a.example]", "'a.example' is not a broker's WebSocket address"),
        ("[mqtt://a.example:1883]", "is not a broker's WebSocket address"),
        ("[wss://a.example:99999]", "is not a broker's WebSocket address"),
        ("['wss://a.example/\"><b>']", "is not a broker's WebSocket address"),
        ("[{url: wss://a.example}]", "is not a broker's WebSocket address"),
        ("[ws://a.example]", "use the broker's wss:// address"),
        ("['wss://me:secret@a.example']", "cannot hold a name or password"),
        (str([f"wss://{name}.example" for name in "abcdef"]), "at most 5 relays, not 6"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, typed, said):
    [fault] = config_with(tmp_path, f"relays: {typed}").faults()
    assert str(fault).startswith("mkdocs.yml:3: relays: ")
    assert said in str(fault)
