runsIn: { example: requirements-unittest }
version: python --version
files:
  tests/test_twice.py: |
    import unittest

    class Numbers(unittest.TestCase):
        def test_passes(self): self.assertEqual(2 + 2, 4)
        def test_fails(self): self.assertEqual(2 + 2, 5)

        @unittest.skip("later")
        def test_is_skipped(self): pass

        def test_twice(self):
            for n in [2, 3]:
                with self.subTest(n=n): self.assertEqual(n + 2, n * 2)
  tests/test_broken.py: |
    import not_there
expected:
  tests/test_broken.py: unloaded
  tests/test_twice.py: clean
  tests/test_twice.py > Numbers > test_passes: pass
  tests/test_twice.py > Numbers > test_fails: fail
  tests/test_twice.py > Numbers > test_is_skipped: skip
  tests/test_twice.py > Numbers > test_twice: fail
  tests/test_twice.py > Numbers > test_twice > (every subtest): fail
