"""Blotter beside its floors and peers. Every figure is a ratio of two measurements from one run."""
