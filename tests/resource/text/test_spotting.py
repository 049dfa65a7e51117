from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.text.spotting import Spot, Spotter

WANTED = list(map(Entry, ["new_york.n", "york.n", "saw.v", "in.n"]))


def test_nested_lemmas_and_rivals_are_spotted_but_not_function_words():
    spotter = Spotter(WANTED, rivals=[Entry("see.v")])
    assert list(spotter.spots(["We", "see", "or", "saw", "it", "in", "New", "York"])) == [
        Spot(first=3, last=3, head=3, entries={"v": ("saw.v", "see.v")}),
        Spot(first=6, last=7, head=7, entries={"n": ("new_york.n",)}),
        Spot(first=7, last=7, head=7, entries={"n": ("york.n",)}),
    ]
