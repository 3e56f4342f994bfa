"""Each layer written out again in NumPy and SciPy, by loops where that is plainest."""

import math
from itertools import product

import numpy as np
from scipy import ndimage, special
from skimage.color import rgb2yuv


def convolution(x, weight, bias=None, stride=(1, 1), pad=(0, 0), dilation=1, group=1):
    x = np.pad(x, ((0, 0), (0, 0), (pad[0],) * 2, (pad[1],) * 2))
    outputs, per_group, *kernel = weight.shape
    size = [(x.shape[2 + axis] - dilation * (kernel[axis] - 1) - 1) // stride[axis] + 1 for axis in (0, 1)]
    top = np.zeros((len(x), outputs, *size))
    for out, row, column in product(range(outputs), *map(range, size)):
        first = out // (outputs // group) * per_group
        patch = x[:, first : first + per_group, row * stride[0] :: dilation, column * stride[1] :: dilation]
        top[:, out, row, column] = (patch[:, :, : kernel[0], : kernel[1]] * weight[out]).sum((1, 2, 3))
    return top if bias is None else top + bias[:, None, None]


def deconvolution(x, weight, bias=None, stride=1, pad=0, group=1):
    channels, per_group, kernel, _ = weight.shape
    top = np.zeros((len(x), per_group * group, *((size - 1) * stride + kernel for size in x.shape[2:])))
    for channel, row, column in product(*map(range, x.shape[1:])):
        first = channel // (channels // group) * per_group
        target = top[:, first : first + per_group, row * stride :, column * stride :][:, :, :kernel, :kernel]
        target += x[:, channel, row, column, None, None, None] * weight[channel]
    top = top[:, :, pad : top.shape[2] - pad, pad : top.shape[3] - pad]
    return top if bias is None else top + bias[:, None, None]


def pooling(x, kernel, stride, pad=0, average=False, rounding=math.ceil):
    def count(size):
        windows = rounding((size + 2 * pad - kernel) / stride) + 1
        return windows - (pad > 0 and (windows - 1) * stride >= size + pad)

    height, width = x.shape[2:]
    top = np.zeros((*x.shape[:2], count(height), count(width)))
    for row, column in product(*map(range, top.shape[2:])):
        y, z = row * stride - pad, column * stride - pad
        window = x[:, :, max(y, 0) : y + kernel, max(z, 0) : z + kernel]
        area = (min(y + kernel, height + pad) - y) * (min(z + kernel, width + pad) - z)
        lowest = np.finfo(x.dtype).min
        top[:, :, row, column] = (
            window.sum((2, 3)) / max(area, 1) if average else window.max((2, 3), initial=lowest)
        )
    return top


def cross_entropy(scores, labels, ignore=None, divisor=None, weights=None):
    logs, total, count = special.log_softmax(scores, 1), 0.0, 0
    for image, _, row, column in np.ndindex(labels.shape):
        if (label := int(labels[image, 0, row, column])) != ignore:
            total -= logs[image, label, row, column] * (weights[label] if weights else 1)
            count += 1
    return total / (divisor(labels) if divisor else max(count, 1))


def accuracy(scores, labels, top_k=1, ignore=None):
    best = np.argsort(-scores, 1)[:, :top_k]
    right, labels = (best == labels).any(1), labels[:, 0]
    by_class = [right[labels == each].mean() if each != ignore else 0 for each in range(scores.shape[1])]
    return right[labels != ignore].mean(), np.array(by_class)


def segment_average(scores, segments):
    top = np.empty_like(scores)
    for image, ids in enumerate(segments[:, 0]):
        for each in np.unique(ids):
            top[image][:, ids == each] = scores[image][:, ids == each].mean(1, keepdims=True)
    return top


def yuv(x):
    return rgb2yuv(x, channel_axis=1)


def pyramid(x, levels):
    kernel = np.outer(*[np.array([1, 4, 6, 4, 1]) / 16] * 2)[None, None]
    tops = []
    for _ in range(levels - 1):
        coarse = ndimage.correlate(x, kernel, mode="nearest")[:, :, ::2, ::2]
        bordered = np.pad(coarse, ((0, 0), (0, 0), (1, 1), (1, 1)), mode="edge")
        spaced = np.kron(bordered, np.array([[1, 0], [0, 0]]))
        doubled = ndimage.correlate(spaced, 4 * kernel, mode="constant")[:, :, 2:, 2:]
        tops.append(x - doubled[:, :, : x.shape[2], : x.shape[3]])
        x = coarse
    return (*tops, x)


def masked_pooling(x, tree, cells):
    top = np.full((len(x), cells.shape[1], x.shape[1], tree.shape[2], 1), -np.inf)
    for image, part, row in np.ndindex(cells.shape[:3]):
        segment, *listed = cells[image, part, row].astype(int)
        for cell in listed if segment >= 0 else []:
            pooled = top[image, part, :, segment, 0]
            pooled[:] = np.maximum(pooled, x[image, :, cell // x.shape[3], cell % x.shape[3]])
    return np.nan_to_num(top, neginf=0).reshape(len(x), -1, tree.shape[2], 1)


def segment_loss(scores, labels, leaves, tree, ignore, weights):
    losses = []
    for image, segment in np.ndindex(len(scores), scores.shape[2]):
        first, stop = tree[image, :, segment, 0]
        inside = labels[image][(first <= leaves[image]) & (leaves[image] < stop) & (labels[image] != ignore)]
        if len(inside):
            shares = np.bincount(inside.astype(int), minlength=scores.shape[1]) / len(inside)
            divergence = special.rel_entr(shares, special.softmax(scores[image, :, segment, 0])).sum()
            losses.append(divergence * weights[shares.argmax()])
    return np.mean(losses)


def local_norm(x, size, floor, gaussian=False):
    def mean(values):
        if gaussian:
            return ndimage.gaussian_filter(values, size / 4, mode="nearest", radius=size // 2, axes=(2, 3))
        return ndimage.uniform_filter(values, (1, 1, size, size), mode="nearest")

    centred = x - mean(x)
    return centred / np.maximum(np.sqrt(mean(centred**2)), floor)


def lrn(x, size, alpha, k):
    return x * (k + alpha * ndimage.uniform_filter(x**2, size, mode="constant")) ** -0.75


def interp(x, height, width):
    places = np.meshgrid(
        np.linspace(0, x.shape[2] - 1, height), np.linspace(0, x.shape[3] - 1, width), indexing="ij"
    )
    return np.array([[ndimage.map_coordinates(plane, places, order=1) for plane in image] for image in x])


def pooling_with_mask(x, kernel, stride, pad):
    """The values are distinct enough for each maximum to be found again in its own window."""
    top = pooling(x, kernel, stride, pad)
    mask = np.zeros_like(top)
    for n, c, i, j in np.ndindex(top.shape):
        rows, columns = np.nonzero(x[n, c] == top[n, c, i, j])
        inside = (np.abs(rows + pad - i * stride - (kernel - 1) / 2) < kernel / 2) & (
            np.abs(columns + pad - j * stride - (kernel - 1) / 2) < kernel / 2
        )
        mask[n, c, i, j] = (rows * x.shape[3] + columns)[inside][0]
    return top, mask


def unpooling(method, x, mask=None):
    """To 7×9, with a kernel of 3 and a stride of 2."""
    top = np.zeros((*x.shape[:2], 7, 9))
    for n, c, i, j in np.ndindex(x.shape):
        window = top[n, c, 2 * i : 2 * i + 3, 2 * j : 2 * j + 3]
        if method != "MAX":
            window += x[n, c, i, j] / (window.size if method == "AVE" else 1)
        elif mask is None:
            window[0, 0] = x[n, c, i, j]
        else:
            top[n, c].flat[int(mask[n, c, i, j])] = x[n, c, i, j]
    return top


def seg_accuracy(scores, labels, ignore):
    counted = ~np.isin(labels[:, 0], ignore)
    truth, best = labels[:, 0][counted], scores.argmax(1)[counted]
    recalls = [np.mean(best[truth == k] == k) for k in np.unique(truth)]
    overlaps = [np.mean((truth == best)[(truth == k) | (best == k)]) for k in range(scores.shape[1])]
    return np.reshape([np.mean(truth == best), np.mean(recalls), np.mean(overlaps)], (1, 1, 1, 3))


def with_coordinates(x):
    centres = [np.linspace(-1, 1, 2 * size + 1)[1::2] for size in x.shape[2:]]
    places = np.stack(np.meshgrid(*centres, indexing="ij"))
    return np.concatenate([x, np.broadcast_to(places, (len(x), *places.shape))], 1)
