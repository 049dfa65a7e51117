"""Corpora of the verb *list*, in Raganato's format."""

NAME, INCLUDE, LEAN = "list%2:32:00::", "list%2:41:00::", "list%2:38:00::"


def write_corpus(folder, name, sentences):
    lines = [
        f'<sentence id="s{n}">'
        + "".join(
            f'<instance id="t{n}" lemma="list" pos="VERB">{w}</instance>'
            if "list" in w
            else f"<wf>{w}</wf>"
            for w in text.split()
        )
        + "</sentence>"
        for n, (text, _) in enumerate(sentences)
    ]
    (folder / f"{name}.data.xml").write_text(f"<corpus>{''.join(lines)}</corpus>")
    keys = "".join(f"t{n} {key}\n" for n, (_, key) in enumerate(sentences))
    (folder / f"{name}.gold.key.txt").write_text(keys)
    return folder / f"{name}.data.xml"


def own_corpora(folder):
    def sentences(boats, things):
        return [(f"the {boat} was listing in the storm", LEAN) for boat in boats.split()] + [
            (f"please list all the {thing} you know", NAME) for thing in things.split()
        ]

    train = sentences("ship boat ferry barge tanker raft", "names words books towns songs birds")
    return write_corpus(folder, "a", train), write_corpus(folder, "b", sentences("yacht", "poets"))
