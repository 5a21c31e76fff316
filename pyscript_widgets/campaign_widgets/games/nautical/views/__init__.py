"""The nautical calculator and tracker."""
