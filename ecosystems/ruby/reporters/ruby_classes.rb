# Tells which file a test belongs to, where tests are the methods of classes.
module TaskmillClasses
  # The file that was loading when each test class was made.
  FILES = {}.compare_by_identity

  module Tracking
    def inherited(subclass)
      loading = caller_locations.find { |frame| ['<top (required)>', '<main>'].include?(frame.label) }
      FILES[subclass] = loading && loading.absolute_path
      super
    end
  end

  def self.track(base)
    base.singleton_class.prepend(Tracking)
  end

  # Several files may add tests to one class. An inherited test belongs to the file of the class that inherits it.
  def self.file_of(klass, name, files)
    method = klass.instance_method(name)
    path, = method.source_location
    method.owner == klass && files.include?(path) ? path : FILES[klass]
  end
end
