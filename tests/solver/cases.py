"""Solvers whose weights after some steps were recorded from Caffe."""

import numpy as np

from tests.specs import conv, inputs, layer, loss

NET = (
    inputs(x=(2, 3, 4, 4), label=(2, 1, 4, 4))
    + conv(
        "first",
        "x",
        3,
        3,
        "pad: 1",
        outside='param { name: "w" decay_mult: 2 } param { lr_mult: 2 decay_mult: 0 }',
    )
    + layer("tanh", "TanH", "first", tops="first")
    + conv("second", "first", 3, 3, "pad: 1", outside='param { name: "w" } param { lr_mult: 0 }')
    + loss("second")
    + layer("aside", "SoftmaxWithLoss", "first label", "loss_weight: 0.25")
)

_COMMON = "max_iter: 8 weight_decay: 0.05 momentum: 0.8"
SOLVERS = {
    "fixed": f'{_COMMON} base_lr: 0.1 lr_policy: "fixed" iter_size: 3 clip_gradients: 0.9',
    "step": f'{_COMMON} base_lr: 0.1 lr_policy: "step" gamma: 0.3 stepsize: 3',
    "multistep": f'{_COMMON} base_lr: 0.1 lr_policy: "multistep" gamma: 0.3 stepvalue: 2 stepvalue: 7',
    "exp": f'{_COMMON} base_lr: 0.1 lr_policy: "exp" gamma: 0.8 regularization_type: "L1"',
    "inv": f'{_COMMON} base_lr: 0.1 lr_policy: "inv" gamma: 0.5 power: 0.75',
    "sigmoid": f'{_COMMON} base_lr: 0.1 lr_policy: "sigmoid" gamma: 0.7 stepsize: 4',
    "nesterov": f'{_COMMON} base_lr: 0.1 lr_policy: "exp" gamma: 0.8 type: "Nesterov"',
    "adagrad": 'max_iter: 8 weight_decay: 0.05 base_lr: 0.05 lr_policy: "fixed" type: "AdaGrad" delta: 0.01',
    "rmsprop": 'max_iter: 8 base_lr: 0.02 lr_policy: "fixed" type: "RMSProp" rms_decay: 0.9 delta: 0.01',
    "adadelta": f'{_COMMON} base_lr: 0.7 lr_policy: "exp" gamma: 0.8 type: "AdaDelta" delta: 0.001',
    "poly-adam": f'{_COMMON} base_lr: 0.02 lr_policy: "poly" power: 0.9 type: "Adam" momentum2: 0.95 delta: 0.01',
}


def batch():
    random = np.random.default_rng(0)
    arrays = {"x": random.standard_normal((2, 3, 4, 4)), "label": random.integers(0, 3, (2, 1, 4, 4))}
    return {name: array.astype(np.float32) for name, array in arrays.items()}
