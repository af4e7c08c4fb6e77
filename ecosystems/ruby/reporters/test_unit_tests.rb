# Runs test-unit on the files that it is given, one after the other, and reports each test.
require_relative 'ruby_classes'
require_relative 'ruby_events'
require 'test/unit'
require 'test/unit/collector/descendant'
require 'test/unit/ui/testrunner'
require 'test/unit/ui/testrunnermediator'

class TaskmillTestUnit < Test::Unit::UI::TestRunner
  # Stands among the suites for one file. All files are in one run, since the project's hooks expect to run once.
  class FileSuite < Test::Unit::TestSuite
    attr_accessor :loaded

    def run(*)
      TaskmillTestUnit.file = name
      TaskmillEvents.running(name) { loaded ? super : TaskmillEvents.problem(name, 'unloaded') }
    end
    ruby2_keywords :run if respond_to?(:ruby2_keywords, true)
  end

  class << self
    attr_accessor :file

    def run_files(files)
      TaskmillClasses.track(Test::Unit::TestCase)
      loaded = files.select { |each| TaskmillEvents.succeeds? { require each } }
      # `test/unit` would run all tests again at the end.
      Test::Unit::AutoRunner.need_auto_run = false
      parts = by_file(Test::Unit::Collector::Descendant.new.collect, files)
      all = Test::Unit::TestSuite.new
      files.each do |each|
        suite = FileSuite.new(each)
        suite.loaded = loaded.include?(each)
        suite << parts[each] if parts.key?(each)
        all << suite
      end
      run(all)
    end

    private

    # Each file gets the suites above its tests, as these run a class's `startup` and `shutdown`.
    def by_file(test, files)
      unless test.is_a?(Test::Unit::TestSuite)
        return { TaskmillClasses.file_of(test.class, test.method_name, files) => test }
      end

      parts = Hash.new { |all, each| all[each] = Test::Unit::TestSuite.new(test.name, test.test_case) }
      test.tests.each { |child| by_file(child, files).each { |each, part| parts[each] << part } }
      parts
    end
  end

  private

  def attach_to_mediator
    @mediator.add_listener(Test::Unit::TestCase::STARTED_OBJECT) { @status = 'pass' }
    @mediator.add_listener(Test::Unit::TestResult::FAULT) { |fault| note(fault) }
    @mediator.add_listener(Test::Unit::TestCase::FINISHED_OBJECT) do |test|
      TaskmillEvents.test(self.class.file, [test.class.name, test.local_name], @status)
      @status = nil
    end
  end

  def note(fault)
    STDOUT.puts fault.long_display
    return if fault.is_a?(Test::Unit::Notification)

    is_skip = fault.is_a?(Test::Unit::Omission) || fault.is_a?(Test::Unit::Pending)
    if @status.nil?
      TaskmillEvents.problem(self.class.file, 'failed') unless is_skip
    elsif @status != 'fail'
      @status = is_skip ? 'skip' : 'fail'
    end
  end
end

TaskmillTestUnit.run_files(TaskmillEvents::FILES)
TaskmillEvents.finish
