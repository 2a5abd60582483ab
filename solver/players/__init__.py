"""Programs that play without seeing the order of the pile."""
