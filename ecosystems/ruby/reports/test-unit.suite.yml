runsIn: { example: test-unit }
version: ruby -r test/unit/version -e 'puts "test-unit " + Test::Unit::VERSION'
files:
  test/test_numbers.rb: |
    require 'test/unit'

    class NumbersTest < Test::Unit::TestCase
      def test_passes = notify('a note')
      def test_fails = assert_equal(5, 2 + 2)
      def test_is_omitted = omit
      def test_is_pending = pend

      sub_test_case 'twice' do
        data(two: 2, three: 3)
        test('doubles') { |n| assert_equal n * 2, n + 2 }
      end
    end
  test/test_reopened.rb: |
    require 'test/unit'

    class NumbersTest < Test::Unit::TestCase
      def test_elsewhere = assert(true)
    end

    class EndingTest < Test::Unit::TestCase
      def self.shutdown = raise('late')
      def test_passes = assert(true)
    end
  test/broken_test.rb: |
    require 'not_there'
expected:
  test/broken_test.rb: unloaded
  test/test_numbers.rb: clean
  test/test_numbers.rb > NumbersTest > test_passes: pass
  test/test_numbers.rb > NumbersTest > test_fails: fail
  test/test_numbers.rb > NumbersTest > test_is_omitted: skip
  test/test_numbers.rb > NumbersTest > test_is_pending: skip
  'test/test_numbers.rb > NumbersTest::twice > test: doubles[two]': pass
  'test/test_numbers.rb > NumbersTest::twice > test: doubles[three]': fail
  test/test_reopened.rb: failed
  test/test_reopened.rb > NumbersTest > test_elsewhere: pass
  test/test_reopened.rb > EndingTest > test_passes: pass
