"""Small random-weight models of each architecture, with a tokenizer of its kind."""

import string

import numpy as np
import torch
import transformers

from hwsd_evaluation.corpora.corpus import Instance
from hwsd_evaluation.systems.encoded import Encoded
from hwsd_resource.identifiers.entries import Entry

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
WORDS = """the ship boat ferry barge tanker raft yacht was listing in storm please list all names
words books towns songs birds poets you know river bank steep give or make a of tilt to one side"""
_BERT = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 32}
# At so few dimensions, the usual initial weights would project the embeddings to almost nothing.
_PROJECTED = {**_BERT, "embedding_size": 16, "initializer_range": 0.1}
_BYTES = {"pad_token_id": 1, "max_position_embeddings": 514}
_SIZES = {
    "roberta": {**_BERT, **_BYTES, "type_vocab_size": 1},
    "xlm-roberta": {**_BERT, **_BYTES, "type_vocab_size": 1},
    "distilbert": {"dim": 32, "n_heads": 2, "hidden_dim": 32},
    "albert": _PROJECTED,
    "electra": _PROJECTED,
    "xlnet": {"d_model": 32, "n_head": 2, "d_inner": 32},
    "bart": {
        **{"d_model": 32, "decoder_layers": 1, **_BYTES},
        **{f"{side}_attention_heads": 2 for side in ("encoder", "decoder")},
        **{f"{side}_ffn_dim": 32 for side in ("encoder", "decoder")},
    },
    "deberta-v2": {
        **{**_BERT, "relative_attention": True},
        **{"position_buckets": 256, "pos_att_type": ["p2c", "c2p"]},
    },
}
_WORD_PIECE = {
    "bert": ("BertTokenizer", "[PAD] [UNK] [CLS] [SEP] [MASK]"),
    "mpnet": ("MPNetTokenizer", "<s> <pad> </s> [UNK] <mask>"),
}
_UNIGRAM = {
    "deberta-v2": ("DebertaV2Tokenizer", "[PAD] [CLS] [SEP] [UNK] [MASK]"),
    "xlm-roberta": ("XLMRobertaTokenizer", "<s> <pad> </s> <unk> <mask>"),
    "albert": ("AlbertTokenizer", "<pad> <unk> [CLS] [SEP] [MASK]"),
    "xlnet": ("XLNetTokenizer", "<unk> <s> </s> <cls> <sep> <pad> <mask> <eod> <eop>"),
}


def _tokenizer(architecture):
    signs = string.ascii_lowercase + string.punctuation
    if architecture in _UNIGRAM:
        kind, special = _UNIGRAM[architecture]
        pieces = [*special.split(), "▁", *(f"▁{word}" for word in WORDS.split()), "bank", *signs]
        return getattr(transformers, kind)(vocab=[(piece, -1.0) for piece in pieces])
    if architecture in ("roberta", "bart"):
        return transformers.RobertaTokenizer().train_new_from_iterator([f" {WORDS}"] * 9, 400)
    kind, special = _WORD_PIECE.get(architecture, _WORD_PIECE["bert"])
    pieces = dict.fromkeys(
        [*special.split(), *WORDS.split(), *signs, *(f"##{sign}" for sign in signs)]
    )
    return getattr(transformers, kind)(vocab={piece: n for n, piece in enumerate(pieces)})


def random_model(architecture, folder, layers=4):
    tokenizer = _tokenizer(architecture)
    config = transformers.AutoConfig.for_model(
        architecture,
        vocab_size=len(tokenizer),
        num_hidden_layers=layers,
        **_SIZES.get(architecture, _BERT),
    )
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def encoded(*points):
    """Instances of the verb *list*, each given as a sense key and its vector's coordinates."""
    instances = [
        Instance(f"t{n}", 0, Entry("list.v"), (key,)) for n, (key, *_) in enumerate(points)
    ]
    return Encoded(instances, np.array([[vector] for _, *vector in points], np.float16))
