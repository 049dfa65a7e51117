"""The tagger beside a cross-encoder that scores each definition, as GlossBERT does."""

from collections.abc import Iterator
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, pipeline

from benchmarks.harness import Row, process, python, tenfold, timed
from hwsd_evaluation.library import Library
from hwsd_evaluation.tagger_scores import running_text
from hwsd_resource import Disambiguator, get_homonyms, locations
from hwsd_resource.encoder import fastest_precision
from hwsd_resource.lexicon import HomonymLexicon
from hwsd_resource.schema import read_inventory

PEER = "google-bert/bert-base-uncased"
FIRST_CALL = "from hwsd_resource import disambiguate; disambiguate('She sat on the bank.')"
PEER_FIRST_CALL = (
    f"from transformers import pipeline; pipeline('text-classification', '{PEER}')('a')"
)


def run(data: Path) -> Iterator[Row]:
    library = Library(HomonymLexicon(read_inventory(locations.INVENTORY)), data / "corpora")
    texts = [running_text(sentence)[0] for sentence in library.corpus("ALL").sentences]
    tagger = Disambiguator(device="cpu")
    tagger.tag("Warm up on the bank.")
    yield from _small_and_large(tagger, texts)
    found = []
    ours = timed(lambda: found.extend(tagger.pipe(texts)))
    pairs = [
        (f'{text[: o.start]}"{o.text}"{text[o.end :]}', f"{o.text}: {sense.definition}")
        for text, occurrences in zip(texts, found, strict=True)
        for o in occurrences
        for homonym in get_homonyms(o.homonym.lemma, o.homonym.pos)
        for sense in homonym.senses
    ]
    task = f"Tagging {sum(len(text.split()) for text in texts):,} words"
    note = f"it is given the {sum(map(len, found)):,} words that we found"
    tokenizer = AutoTokenizer.from_pretrained(PEER)

    def cross_encode(model: torch.nn.Module, ordered: list[tuple[str, str]]) -> None:
        with torch.inference_mode():
            for start in range(0, len(ordered), 16):
                model(**tokenizer(ordered[start : start + 16], padding=True, return_tensors="pt"))

    model = AutoModelForSequenceClassification.from_pretrained(PEER)
    yield Row(
        task, ours, "bert-base cross-encoder, fp32", timed(lambda: cross_encode(model, pairs)), note
    )
    if fastest_precision(torch.device("cpu")) == "bf16":
        pairs.sort(key=lambda pair: len("".join(pair)))
        theirs = timed(lambda: cross_encode(model.bfloat16(), pairs))
        yield Row(task, ours, "the same, length-sorted in bf16", theirs, note)


def _small_and_large(tagger: Disambiguator, texts: list[str]) -> Iterator[Row]:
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
