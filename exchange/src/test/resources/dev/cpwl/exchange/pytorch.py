"""Wrote the pytorch-*.onnx files beside it, with PyTorch 1.13. The tests do not run it."""
import torch
from torch import nn


class Residual(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.inner = nn.Linear(width, width, bias=False)

    def forward(self, x):
        return x + torch.relu(self.inner(x)).clamp(max=0.75)


def export(name, model, shape, opset, dynamic=None):
    torch.onnx.export(model.eval(), torch.zeros(shape), name + ".onnx", opset_version=opset,
                      input_names=["input"], dynamic_axes=dynamic)


torch.manual_seed(1)
image = nn.Sequential(nn.Flatten(), nn.Linear(6, 5), nn.ReLU(), nn.Dropout(), Residual(5),
                      nn.Linear(5, 4), nn.LeakyReLU(0.2), nn.Linear(4, 4), nn.ReLU6(),
                      nn.Linear(4, 2), nn.Hardtanh())
export("pytorch-opset-9", image, (4, 2, 3), 9)
export("pytorch-opset-17", image, (1, 2, 3), 17, {"input": {0: "batch"}})
export("pytorch-unbatched", nn.Sequential(nn.Linear(3, 4), nn.ReLU(), nn.Linear(4, 1)), (3,), 13)
