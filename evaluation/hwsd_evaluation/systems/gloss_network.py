"""Score an instance's candidates together, and hold the losses of sections 3.1 and 3.2."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import MODEL_FOR_MASKED_LM_MAPPING

from hwsd_evaluation.systems.architectures import SequenceScorer, architecture_of, trainable
from hwsd_evaluation.systems.gloss_pairs import Pairs
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import Encoder

GAMMA, ALPHA = 2, 0.25
LANGUAGE_WEIGHT = 0.05


def focal_loss(scores: Tensor, gold: Tensor) -> Tensor:
    """Of each instance, from the probability that a softmax gives to all its gold candidates."""
    log_right = scores.log_softmax(dim=1).masked_fill(~gold, -torch.inf).logsumexp(dim=1)
    return -ALPHA * (1 - log_right.exp()) ** GAMMA * log_right


def check_model(encoder: Encoder, language_model: bool) -> None:
    architecture_of(encoder)
    if language_model and type(encoder.config) not in MODEL_FOR_MASKED_LM_MAPPING:
        raise InputError(
            f"{encoder.name} is of the family {encoder.config.model_type}, which has no head for "
            "masked language modelling; train lmgc, or choose another model"
        )


class GlossNetwork(SequenceScorer):
    def __init__(self, pairs: Pairs, language_model: bool = False) -> None:
        encoder = pairs.encoder
        super().__init__(encoder, 1)
        known = self.body.get_input_embeddings().num_embeddings
        size = max(known, len(pairs.tokenizer))
        embeddings = self.body.resize_token_embeddings(size, mean_resizing=False).weight.data
        # New markers start as quotation marks, which the model already reads as emphasis.
        quote = pairs.tokenizer('"', add_special_tokens=False)["input_ids"][-1]
        embeddings[[marker for marker in pairs.markers if marker >= known]] = embeddings[
            quote
        ].clone()
        if language_model:
            self.language_model = trainable(encoder, "AutoModelForMaskedLM")
            self.language_model.resize_token_embeddings(size, mean_resizing=False)
            setattr(self.language_model, self.language_model.base_model_prefix, self.body)
            self.language_model.tie_weights()

    def forward(
        self,
        inputs: dict[str, Tensor],
        candidates: Tensor,
        gold: Tensor,
        hidden: Tensor | None = None,
        words: Tensor | None = None,
    ) -> Tensor:
        """The loss. ``hidden`` says where the inputs are masked, and ``words`` what was there."""
        if hidden is None or words is None:
            return focal_loss(self.by_instance(self.scores(inputs), candidates), gold).mean()
        states, guesses = self._guess(inputs, hidden)
        scores = self.by_instance(self.score_states(states, inputs["attention_mask"]), candidates)
        language = nn.functional.cross_entropy(guesses.float(), words, reduction="sum")
        return focal_loss(scores, gold).mean() + LANGUAGE_WEIGHT * language / max(1, len(words))

    @staticmethod
    def by_instance(scores: Tensor, candidates: Tensor) -> Tensor:
        table = torch.full(candidates.shape, -torch.inf, device=scores.device)
        return table.masked_scatter(candidates, scores)

    def _guess(self, inputs: dict[str, Tensor], hidden: Tensor) -> tuple[Tensor, Tensor]:
        """One pass for both tasks, in which the costly head sees the masked tokens alone."""
        states: list[Tensor] = []

        def narrow(_module: nn.Module, _arguments: Any, output: Any) -> None:
            states.append(output.last_hidden_state)
            output.last_hidden_state = output.last_hidden_state[hidden][None]

        with self.body.register_forward_hook(narrow):
            guesses = self.language_model(**inputs).logits[0]
        return states[0], guesses
