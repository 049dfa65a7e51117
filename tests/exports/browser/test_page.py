import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from conftest import STORED
from hwsd_resource import Inventory
from hwsd_resource.store.parquet import write_inventory

pytestmark = pytest.mark.slow


def chromium(playwright):
    installed = shutil.which("chromium") or shutil.which("google-chrome")
    path = installed or playwright.chromium.executable_path
    return path if Path(path).exists() else pytest.skip("chromium is not installed")


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(playwright))
        page = browser.new_context(offline=True).new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


def address(run, *arguments):
    return run("hwsd", "browse", "--no-open", *arguments).out.strip()


def labels(release, word):
    """Of a word's homonyms, family by family, the commonest first."""
    inventory = Inventory(release)
    families = sorted(inventory.get_families(word), key=lambda family: -(family.share or 0))
    homonyms = [homonym for family in families for homonym in family.homonyms]
    return [homonym.label for homonym in homonyms or inventory.get_homonyms(word)]


def test_families_come_first(page, linked_release, run):
    page.goto(address(run, "--inventory", linked_release))
    page.fill("#search", "Bass.f.02")
    expect(page.locator("h2")).to_have_text(
        [
            "bass: the fish about 70% of uses · bass.f.02",
            "bass: =low & <deep> about 30% of uses · bass.f.01",
        ]
    )
    expect(page.locator(".headword")).to_have_text(
        ["bass /bæs/ noun", "bass /beɪs/ noun", "bass /beɪs/ adjective"]
    )
    noun, adjective = (page.locator("article").nth(i).bounding_box() for i in (1, 2))
    assert noun["y"] == adjective["y"]
    expect(page.locator("nav .homonymous")).to_have_text(["bass"])
    page.fill("#search", "earth")
    expect(page.locator("h2")).to_have_text(["earth earth.f.01"])
    expect(page.locator("nav .homonymous")).to_have_count(0)


def test_without_families_parts_of_speech_come_first(page, run):
    page.goto(address(run, "bass", "--inventory", STORED / "inventory.parquet"))
    expect(page.locator("h2")).to_have_text(["bass noun, 2 homonyms", "bass adjective, 1 homonym"])
    first, second = (page.locator("article").nth(i).bounding_box() for i in (0, 1))
    assert first["y"] == second["y"]


def test_search_links_and_layout(page, release, run):
    page.goto(address(run, "--inventory", release))
    page.keyboard.type("Plan")
    page.get_by_role("link", name="plane", exact=True).click()
    expect(page.locator("h3")).to_have_text(labels(release, "plane"))
    expect(page.locator(".votes").first).to_contain_text("model-a: 1")
    assert page.url.endswith("#plane")

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.go_back()
    expect(page.locator("#search")).to_have_value("plan")


@pytest.mark.parametrize("word", ["'hood", "9/11", "New York", "zyrian", "constructor"])
def test_each_word_has_an_address(page, release, run, word):
    page.goto(address(run, word, "--inventory", release))
    expect(page.locator("h3")).to_have_text(labels(release, word))


def test_text_stays_text(page, team, run, tmp_path):
    label = "</script><img src=x onerror=fail()>"
    team.replace("dictionary.tsv", "enumerate", label)
    write_inventory(team.build(), tmp_path / "mine.parquet")
    page.goto(address(run, "list", "--inventory", tmp_path / "mine.parquet"))
    expect(page.locator("h3").nth(1)).to_have_text(label)
    page.fill("#search", "<b>%")
    expect(page.locator("main")).to_contain_text("has no word “<b>%”")
