"""Fitting and measuring the models behind `align`."""
