# Runs Minitest on the files that it is given, one after the other, and reports each test.
require_relative 'ruby_classes'
require_relative 'ruby_events'
require 'minitest'

class TaskmillMinitest < Minitest::AbstractReporter
  def initialize(files)
    super()
    @files = files
  end

  def run
    TaskmillClasses.track(Minitest::Runnable)
    # `minitest/autorun` would run all tests again at the end.
    Minitest.define_singleton_method(:autorun) {}
    Minitest.seed = 0 if Minitest.respond_to?(:seed=)
    loaded = @files.select { |file| TaskmillEvents.succeeds? { require file } }
    Minitest.parallel_executor = self
    tests = all_tests.group_by { |test| test[:file] }
    @files.each do |file|
      TaskmillEvents.running(file) do
        loaded.include?(file) ? run_file(file, tests.fetch(file, [])) : TaskmillEvents.problem(file, 'unloaded')
      end
    end
  end

  # Takes the place of the pool of threads, so that a parallel class runs in order too.
  def <<(job)
    klass, name = job
    record(klass.new(name).run)
  end

  def record(result)
    STDOUT.puts result unless result.passed?
    status = if result.skipped? then 'skip' elsif result.passed? then 'pass' else 'fail' end
    TaskmillEvents.test(@file, [@class.name, title_of(result.name)], status)
  end

  private

  def all_tests
    Minitest::Runnable.runnables.select { |klass| TaskmillClasses::FILES.key?(klass) }.flat_map do |klass|
      klass.runnable_methods.sort.map do |name|
        { klass: klass, name: name, file: TaskmillClasses.file_of(klass, name, @files) }
      end
    end
  end

  def run_file(file, tests)
    @file = file
    tests.group_by { |test| test[:klass] }.each do |klass, own|
      @class = klass
      klass.define_singleton_method(:runnable_methods) { own.map { |test| test[:name] } }
      # Minitest 6 renamed the method that runs a class.
      runner = klass.respond_to?(:run_suite) ? :run_suite : :run
      TaskmillEvents.problem(file, 'failed') unless TaskmillEvents.succeeds? { klass.send(runner, self, {}) }
    end
  end

  # A spec's name starts with its position, which a new test above it changes.
  def title_of(name)
    title = name.sub(/\Atest_\d{4,}_/, '')
    title == 'anonymous' ? TaskmillEvents.source_at(*@class.instance_method(name).source_location) : title
  end
end

TaskmillMinitest.new(TaskmillEvents::FILES).run
TaskmillEvents.finish
