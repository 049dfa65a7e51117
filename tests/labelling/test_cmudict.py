import pytest

from labelling.cmudict import to_ipa


@pytest.mark.parametrize(
    ("arpabet", "ipa"),
    [
        ("B EY1 S", "beɪs"),
        ("R EH1 K ER0 D", "ˈɹɛkɚd"),
        ("R AH0 K AO1 R D", "ɹəˈkɔɹd"),
        ("K AH0 N S T R AH1 K T", "kənˈstɹʌkt"),
        ("EH1 S T AH0 M EY2 T", "ˈɛstəmeɪt"),
        ("ER0 IH1 TH M AH0 T IH2 K", "əˈɹɪθmətɪk"),
    ],
)
def test_stress_marks_go_before_the_onset(arpabet, ipa):
    assert to_ipa(tuple(arpabet.split())) == ipa
