import torch

from hwsd_evaluation.training.row_adam import RowAdam


def test_it_updates_a_table_as_sparse_adam_does():
    torch.manual_seed(0)
    theirs = torch.nn.Embedding(9, 4, sparse=True)
    start = theirs.weight.detach().clone()
    ours = start.clone()
    sparse_adam, row_adam = torch.optim.SparseAdam(theirs.parameters(), 0.1), RowAdam(ours)
    for _ in range(20):
        rows, targets = torch.randperm(8)[:3], torch.randn(3, 4)
        (theirs(rows) - targets).square().sum().backward()
        sparse_adam.step()
        sparse_adam.zero_grad()
        with row_adam.step(rows, 0.1) as lent:
            (lent - targets).square().sum().backward()
    torch.testing.assert_close(ours, theirs.weight.detach())
    assert (ours != start).any(dim=1).tolist() == [True] * 8 + [False]
