// The libraries that projects often bundle or download, and where else they can be had.

export interface Library {
  /** Matches its repository's name, in lower case. */
  repository: RegExp;
  /** As `find_package` knows it. */
  name: string;
  /** Debian's. */
  packages: string[];
  /** Paths that projects use in its repository, each with the installed file or folder that takes its place. */
  links?: Record<string, string>;
}

export const GOOGLE_TEST = /^(google|g)(test|mock)$/;
export const CATCH = /^catch2?$/;

const CATCH_2_HEADER = '/usr/include/catch2/catch.hpp';
/** Debian has only version 2. This is the last release that conda-forge built with Debian's version of GCC. */
export const CATCH_3 = { spec: 'catch2=3.5', prefix: '/opt/catch2' };

export const CATCH_3_LIBRARY: Library = {
  repository: CATCH,
  name: 'Catch2',
  packages: [],
  links: { src: `${CATCH_3.prefix}/include`, extras: `${CATCH_3.prefix}/lib/cmake/Catch2` },
};

const plain = (repository: RegExp, name: string, ...packages: string[]): Library => ({ repository, name, packages });

export const LIBRARIES: Library[] = [
  plain(GOOGLE_TEST, 'GTest', 'googletest'),
  {
    ...plain(CATCH, 'Catch2', 'catch2'),
    links: {
      'catch.hpp': CATCH_2_HEADER,
      'include/catch.hpp': CATCH_2_HEADER,
      'single_include/catch.hpp': CATCH_2_HEADER,
      'single_include/catch2': '/usr/include/catch2',
      contrib: '/usr/lib/cmake/Catch2',
    },
  },
  {
    ...plain(/^doctest$/, 'doctest', 'doctest-dev'),
    links: { doctest: '/usr/include/doctest', 'scripts/cmake': '/usr/lib/cmake/doctest' },
  },
  {
    ...plain(/^(nlohmann[-_])?json$/, 'nlohmann_json', 'nlohmann-json3-dev'),
    links: { single_include: '/usr/include' },
  },
  { ...plain(/^eigen/, 'Eigen3', 'libeigen3-dev'), links: { Eigen: '/usr/include/eigen3/Eigen' } },
  { ...plain(/^asio$/, 'asio', 'libasio-dev'), links: { 'asio/include': '/usr/include' } },
  plain(/^abseil-cpp$/, 'absl', 'libabsl-dev'),
  plain(/^benchmark$/, 'benchmark', 'libbenchmark-dev'),
  plain(/^cereal$/, 'cereal', 'libcereal-dev'),
  plain(/^cli11$/, 'CLI11', 'libcli11-dev'),
  plain(/^cmocka$/, 'cmocka', 'libcmocka-dev'),
  plain(/^cxxopts$/, 'cxxopts', 'libcxxopts-dev'),
  plain(/^fmt$/, 'fmt', 'libfmt-dev'),
  plain(/^gflags$/, 'gflags', 'libgflags-dev'),
  plain(/^glm$/, 'glm', 'libglm-dev'),
  plain(/^glog$/, 'glog', 'libgoogle-glog-dev'),
  plain(/^gsl$/, 'Microsoft.GSL', 'libmsgsl-dev'),
  plain(/^jsoncpp$/, 'jsoncpp', 'libjsoncpp-dev'),
  plain(/^pugixml$/, 'pugixml', 'libpugixml-dev'),
  plain(/^pybind11$/, 'pybind11', 'pybind11-dev', 'python3-dev'),
  plain(/^range-v3$/, 'range-v3', 'librange-v3-dev'),
  plain(/^rapidjson$/, 'RapidJSON', 'rapidjson-dev'),
  plain(/^spdlog$/, 'spdlog', 'libspdlog-dev'),
  plain(/^tinyxml2$/, 'tinyxml2', 'libtinyxml2-dev'),
  plain(/^tomlplusplus$/, 'tomlplusplus', 'libtomlplusplus-dev'),
  plain(/^yaml-cpp$/, 'yaml-cpp', 'libyaml-cpp-dev'),
];
