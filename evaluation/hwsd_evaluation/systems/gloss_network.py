"""Score an instance's candidates together, and hold the losses of sections 3.1 and 3.2."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import MODEL_FOR_MASKED_LM_MAPPING

from hwsd_evaluation.systems.architectures import architecture_of, trainable
from hwsd_evaluation.systems.batches import Inputs
from hwsd_evaluation.systems.gloss_pairs import Pairs
from hwsd_evaluation.systems.sequence_scorer import SequenceScorer
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import Encoder

GAMMA, ALPHA = 2, 0.25
LANGUAGE_WEIGHT = 0.05

# The lines and the places of some cells of a table. A device that is given a mask in their stead
# must be waited for, to learn how many they are.
Cells = tuple[Tensor, ...]


def focal_loss(scores: Tensor, gold: Tensor) -> Tensor:
    """Of each instance, from the probability that a softmax gives to all its gold candidates."""
    log_right = scores.log_softmax(dim=1).masked_fill(~gold, -torch.inf).logsumexp(dim=1)
    return -ALPHA * (1 - log_right.exp()) ** GAMMA * log_right


def by_instance(scores: Tensor, candidates: Cells, shape: torch.Size) -> Tensor:
    """The pairs' scores as a table with a line for each instance, padded with minus infinity."""
    table = torch.full(shape, -torch.inf, device=scores.device)
    return table.index_put(candidates, scores[:, 0])


def check_model(encoder: Encoder, language_model: bool) -> None:
    """Raise unless the encoder can be fine-tuned, and as a language model too if that is asked."""
    architecture_of(encoder)
    if language_model and type(encoder.config) not in MODEL_FOR_MASKED_LM_MAPPING:
        raise InputError(
            f"{encoder.name} is of the architecture {encoder.config.model_type}, which has no head "
            "for masked language modelling; train lmgc, or choose another model"
        )


class GlossNetwork(SequenceScorer):
    """Gives each pair of a sentence and a definition one score."""

    def __init__(self, pairs: Pairs, language_model: bool = False) -> None:
        super().__init__(pairs.encoder, 1)
        known = self.body.get_input_embeddings().num_embeddings
        size = max(known, len(pairs.tokenizer))
        embeddings = self.body.resize_token_embeddings(size, mean_resizing=False).weight.data
        # New markers start as quotation marks, which the model already reads as emphasis.
        quote = pairs.tokenizer('"', add_special_tokens=False)["input_ids"][-1]
        new_markers = [marker for marker in pairs.markers if marker >= known]
        embeddings[new_markers] = embeddings[quote].clone()
        if language_model:
            self.language_model = trainable(pairs.encoder, "AutoModelForMaskedLM")
            self.language_model.resize_token_embeddings(size, mean_resizing=False)
            setattr(self.language_model, self.language_model.base_model_prefix, self.body)
            self.language_model.tie_weights()

    def forward(
        self,
        inputs: Inputs,
        candidates: Cells,
        gold: Tensor,
        hidden: Cells | None = None,
        words: Tensor | None = None,
    ) -> Tensor:
        """A batch's loss. ``candidates`` are the cells of ``gold`` that the pairs stand for.

        ``hidden`` says where the inputs are masked, and ``words`` what was there.
        """
        language_loss: Tensor | float = 0.0
        if hidden is None or words is None:
            scores = self.scores(inputs)
        else:
            states, guesses = self._guess(inputs, hidden)
            scores = self.score_states(states, inputs["attention_mask"])
            summed = nn.functional.cross_entropy(guesses.float(), words, reduction="sum")
            language_loss = LANGUAGE_WEIGHT * summed / max(1, len(words))
        return focal_loss(by_instance(scores, candidates, gold.shape), gold).mean() + language_loss

    def _guess(self, inputs: Inputs, hidden: Cells) -> tuple[Tensor, Tensor]:
        """One pass for both tasks, in which the costly head sees the masked tokens alone."""
        states: list[Tensor] = []

        def narrow(_module: nn.Module, _arguments: Any, output: Any) -> None:
            states.append(output.last_hidden_state)
            output.last_hidden_state = output.last_hidden_state[hidden][None]

        with self.body.register_forward_hook(narrow):
            guesses = self.language_model(**inputs).logits[0]
        return states[0], guesses
