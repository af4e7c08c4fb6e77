runsIn: { example: uv }
version: python -m pytest --version
files:
  tests/test_twice.py: |
    import pytest

    def test_passes(): assert 2 + 2 == 4
    def test_fails(): assert 2 + 2 == 5

    @pytest.mark.skip(reason="later")
    def test_is_skipped(): pass

    class TestTwice:
        @pytest.mark.parametrize("n", [2, 3])
        def test_of(self, n): assert n + 2 == n * 2
  tests/test_broken.py: |
    import not_there
expected:
  tests/test_broken.py: unloaded
  tests/test_twice.py: clean
  tests/test_twice.py > test_passes: pass
  tests/test_twice.py > test_fails: fail
  tests/test_twice.py > test_is_skipped: skip
  tests/test_twice.py > TestTwice > test_of[2]: pass
  tests/test_twice.py > TestTwice > test_of[3]: fail
