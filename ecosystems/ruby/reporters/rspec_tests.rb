# Runs RSpec on the files that it is given, one after the other, and reports each example.
require_relative 'ruby_events'
require 'rspec/core'

class TaskmillRSpec
  OPTIONS = %w[--order defined --no-fail-fast --no-profile --no-color --format progress].freeze
  STATUSES = { passed: 'pass', pending: 'skip' }.freeze

  def initialize(files)
    @files = files
    @config = RSpec.configuration
    @world = RSpec.world
  end

  def run
    groups = configure ? @files.map { |file| [file, groups_in(file)] }.to_h : {}
    @world.announce_filters
    @config.reporter.register_listener(self, :example_finished)
    @config.reporter.report(@world.example_count) do
      @config.with_suite_hooks { @files.each { |file| run_file(file, groups[file]) } }
    end
  end

  def example_finished(notification)
    example = notification.example
    suites = example.example_group.parent_groups.reverse.map(&:description)
    status = STATUSES.fetch(example.execution_result.status, 'fail')
    TaskmillEvents.test(@file, [*suites, title_of(example)], status)
  end

  private

  # Reads `.rspec`, which usually loads the project. If that fails, no file can load.
  def configure
    RSpec::Core::Runner.disable_autorun!
    options = RSpec::Core::ConfigurationOptions.new([*OPTIONS, *@files])
    TaskmillEvents.succeeds? { options.configure(@config) } && !@world.wants_to_quit
  end

  # The top-level groups that loading a file adds, or nil if it does not load.
  def groups_in(file)
    before = @world.example_groups.dup
    return @world.example_groups - before if TaskmillEvents.succeeds? { load file }

    @world.example_groups.replace(before)
    nil
  end

  def run_file(file, groups)
    @file = file
    TaskmillEvents.running(file) do
      next TaskmillEvents.problem(file, 'unloaded') unless groups

      @world.non_example_failure = false
      groups.each { |group| group.run(@config.reporter) }
      # A hook failed outside any example.
      TaskmillEvents.problem(file, 'failed') if @world.non_example_failure || @world.wants_to_quit
    end
  end

  # RSpec names an example that has no title after its last matcher, so the name would depend on how far it got.
  def title_of(example)
    metadata = example.metadata
    given = metadata[:description_args].reject { |each| each.to_s.empty? }
    return given.join(' ') unless given.empty?

    TaskmillEvents.source_at(metadata[:absolute_file_path], metadata[:line_number])
  end
end

TaskmillRSpec.new(TaskmillEvents::FILES).run
TaskmillEvents.finish
