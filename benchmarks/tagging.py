"""The tagger's functions and command, beside one pass of its own encoder."""

from collections.abc import Iterator
from pathlib import Path

from transformers import pipeline

from benchmarks.harness import Row, process, python, tenfold, timed
from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.experiments.tagger import running_text
from hwsd_resource import Disambiguator

PEER = "google-bert/bert-base-uncased"
FIRST_CALL = "from hwsd_resource import disambiguate; disambiguate('She sat on the bank.')"
PEER_FIRST_CALL = (
    f"from transformers import pipeline; pipeline('text-classification', '{PEER}')('a')"
)


def tagger_and_texts(data: Path) -> tuple[Disambiguator, list[str]]:
    catalogue = Catalogue.open(data=data / "corpora")
    texts = [running_text(sentence).text for sentence in catalogue.corpus("ALL").sentences]
    tagger = Disambiguator(device="cpu")
    tagger.tag("Warm up on the bank.")
    return tagger, texts


def run(data: Path) -> Iterator[Row]:
    tagger, texts = tagger_and_texts(data)
    ours, theirs = python(FIRST_CALL, 3), python(PEER_FIRST_CALL, 3)
    yield Row("New process, first `disambiguate`", ours, "a bert-base pipeline", theirs)

    classify = pipeline("text-classification", PEER, device="cpu")
    uses = [(text, found[0]) for text in texts[:300] if (found := tagger.tag(text))][:100]
    one_pass = timed(lambda: [classify(text) for text, _ in uses])
    peer = "the pipeline, one pass each"
    ours = timed(lambda: [tagger.tag(text) for text, _ in uses])
    yield Row(f"`tag`, {len(uses)} sentences one by one", ours, peer, one_pass)
    targets = [
        (
            [*(before := text[: o.start].split()), o.text, *text[o.end :].split()],
            len(before),
            o.homonym.lemma,
            o.homonym.pos,
        )
        for text, o in uses
    ]
    ours = timed(lambda: [tagger.tag_tokens(*target) for target in targets])
    yield Row("`tag_tokens`, the same", ours, peer, one_pass)

    timings = []
    for copies in (1, 10):
        Path("text.txt").write_text("\n".join(texts * copies), "utf-8")
        timings.append(process(["hwsd", "tag", "text.txt"]))
    words = 10 * sum(len(text.split()) for text in texts)
    yield tenfold(f"`hwsd tag`, {words:,} words", timings[1], timings[0])
