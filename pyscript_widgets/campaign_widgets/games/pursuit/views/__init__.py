"""The pursuit calculator and tracker."""
