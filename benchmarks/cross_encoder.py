"""The tagger beside a cross-encoder that scores each definition, as GlossBERT does."""

from collections.abc import Iterator
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.harness import Row, timed
from benchmarks.tagging import PEER, tagger_and_texts
from hwsd_resource import get_homonyms
from hwsd_resource.tagging.encoder import fastest_precision


def run(data: Path) -> Iterator[Row]:
    tagger, texts = tagger_and_texts(data)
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
