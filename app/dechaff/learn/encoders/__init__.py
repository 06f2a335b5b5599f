"""Texts as vectors, by a pretrained encoder. Only `network` imports PyTorch, and only when there is text to encode."""
