from hwsd_resource.text.letter_case import Case, case_of, case_of_spellings


def test_capitals_count_only_where_they_are_a_choice():
    words = ["Bass", "met", "Bush", "at", "NATO"]
    expected = [Case.UNKNOWN, Case.LOWER, Case.CAPITALISED, Case.LOWER, Case.UPPER]
    assert [case_of(words, place) for place in range(5)] == expected
    assert case_of(["THE", "BANK"], 1) == case_of(["the", "bank"], 1) == Case.UNKNOWN


def test_a_sense_has_a_case_if_its_spellings_agree():
    assert case_of_spellings(["Turkey"]) == Case.CAPITALISED
    assert case_of_spellings(["Earth", "earth"]) == Case.UNKNOWN
