from hwsd_resource.text.sentences import MAX_SENTENCE_WORDS, sentences


def test_sentences_end_at_marks_and_blank_lines_but_not_abbreviations():
    text = "A title\n\nMr. Bass said \u201cI can\u2019t.\u201d He left!"
    found = list(sentences(text))
    assert [" ".join(sentence.words) for sentence in found] == [
        "A title",
        'Mr . Bass said " I ca n\'t . "',
        "He left !",
    ]
    assert [text[start] for start in found[-1].starts] == ["H", "l", "!"]


def test_a_sentence_with_no_end_is_cut():
    lengths = [len(sentence.words) for sentence in sentences("word " * (MAX_SENTENCE_WORDS + 1))]
    assert lengths == [MAX_SENTENCE_WORDS, 1]
