import pytest
import safetensors.torch
import torch

from hwsd_resource import InputError, locations
from hwsd_resource.tagging.fitted import DEFAULT_MODEL, DEFAULT_REVISION, FittedTagger


def test_the_bundled_tagger_covers_every_homonymous_sense(lexicon):
    fitted = FittedTagger.load(locations.TAGGER)
    assert (fitted.model, fitted.revision) == (DEFAULT_MODEL, DEFAULT_REVISION)
    senses = {key for entry in lexicon.homonymous for key in lexicon.keys_by_entry[entry]}
    assert senses <= set(fitted.keys)


def test_a_stored_tagger_is_saved_as_it_was_read(tmp_path):
    fitted = FittedTagger.load(locations.TAGGER)
    fitted.save(tmp_path / "copy.safetensors")
    copy = FittedTagger.load(tmp_path / "copy.safetensors")
    assert copy.keys == fitted.keys
    torch.testing.assert_close(copy.references, fitted.references)
    torch.testing.assert_close(copy.network.state_dict(), fitted.network.state_dict())


@pytest.mark.parametrize(
    ("metadata", "message"),
    [
        ({"hwsd": '{"format": 99}'}, "newer format version 99"),
        ({"hwsd": "{}"}, "no valid format"),
        ({"hwsd": '{"format": 1}'}, "cannot read"),
        ({"hwsd": "{"}, "cannot read"),
        (None, "cannot read"),
    ],
)
def test_another_file_is_refused(tmp_path, metadata, message):
    safetensors.torch.save_file({"a": torch.ones(1)}, tmp_path / "a.safetensors", metadata)
    with pytest.raises(InputError, match=message):
        FittedTagger.load(tmp_path / "a.safetensors")
