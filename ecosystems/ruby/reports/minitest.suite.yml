runsIn: { example: minitest }
version: ruby -r minitest -e 'puts "Minitest " + Minitest::VERSION'
files:
  test/test_numbers.rb: |
    require 'minitest/autorun'

    class NumbersTest < Minitest::Test
      def test_passes = assert_equal(4, 2 + 2)
      def test_fails = assert_equal(5, 2 + 2)
      def test_is_skipped = skip
    end

    describe 'twice' do
      [2, 3].each { |n| it("of #{n}") { assert_equal n * 2, n + 2 } }
    end
  test/broken_test.rb: |
    require 'not_there'
expected:
  test/broken_test.rb: unloaded
  test/test_numbers.rb: clean
  test/test_numbers.rb > NumbersTest > test_passes: pass
  test/test_numbers.rb > NumbersTest > test_fails: fail
  test/test_numbers.rb > NumbersTest > test_is_skipped: skip
  test/test_numbers.rb > twice > of 2: pass
  test/test_numbers.rb > twice > of 3: fail
