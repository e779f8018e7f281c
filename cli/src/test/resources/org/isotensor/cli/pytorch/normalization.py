import torch
import torch.nn.functional as F
from vectors import case, save

rows, row = torch.randn(2, 3, 7) * 2 + 1, [torch.randn(7), torch.randn(7)]
case("layerNorm", lambda x, w, b: F.layer_norm(x, [7], w, b, 1e-5), rows, *row)
case("plainLayerNorm", lambda x: F.layer_norm(x, [7], eps=0.1), rows)
case("rmsNorm", lambda x, w: F.rms_norm(x, [7], w, 1e-6), rows, row[0])
case("softmax", lambda x: x.softmax(1), rows)
case("logSoftmax", lambda x: x.log_softmax(-1), rows)

images, channels = torch.randn(3, 6, 2, 3) * 2 + 1, [torch.randn(6), torch.randn(6)]
mean, variance = torch.randn(6), torch.rand(6) + 0.5
case("groupNorm", lambda x, w, b: F.group_norm(x, 2, w, b, 1e-5), images, *channels)
case("instanceNorm", lambda x, w, b: F.instance_norm(x, weight=w, bias=b), images, *channels)
for name, batch in [("batchNorm", images), ("batchNormOfVectors", torch.randn(5, 6))]:
    case(name, lambda x, w, b: F.batch_norm(x, None, None, w, b, True), batch, *channels)
# PyTorch has no gradient for running statistics, so they enter as constants.
case("runningBatchNorm", lambda x, w, b, m, v: F.batch_norm(x, m.detach(), v.detach(), w, b) + 0 * (m + v).sum(),
     images, *channels, mean, variance)


def updated(x, m, v):
    """The running statistics after one step, as constants."""
    after = [m.detach().clone(), v.detach().clone()]
    F.batch_norm(x, *after, training=True, momentum=0.1)
    return torch.stack(after) + 0 * (x.sum() + m + v)


case("runningUpdate", updated, images, mean, variance)

logits, labels = torch.randn(6, 5) * 3, torch.tensor([0, 4, -100, 2, 2, 1])
weights = torch.tensor([0.5, 1, 2, 0.25, 3])
shares = torch.rand(6, 5).softmax(1)
case("labels", F.cross_entropy, logits, labels)
case("weighted", lambda x, t: F.cross_entropy(x, t, weights), logits, labels)
case("smoothed", lambda x, t: F.cross_entropy(x, t, label_smoothing=0.1, reduction="none"), logits, labels)
case("weightedAndSmoothed", lambda x, t: F.cross_entropy(x, t, weights, label_smoothing=0.1), logits, labels)
case("ignoredClass", lambda x, t: F.cross_entropy(x, t, ignore_index=2, reduction="sum"), logits, labels.abs() % 5)
case("probabilities", F.cross_entropy, logits, shares)
case("weightedProbabilities", lambda x, t: F.cross_entropy(x, t, weights, label_smoothing=0.1), logits, shares)
case("pixels", F.cross_entropy, images, torch.randint(6, (3, 2, 3)))
case("sequences", lambda x, t: F.cross_entropy(x.transpose(1, 2), t), rows, torch.randint(7, (2, 3)))
case("farLogits", F.cross_entropy, torch.tensor([[0.0, 200], [200, 0]]), torch.tensor([0, 0]))

save(__file__)
