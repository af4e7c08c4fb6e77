// Projects whose test runner can be found only by watching their own command.
import { doubling, each, type Example } from '../shared/example.ts';

const project = (script: string, devDependencies: object, node = '22') => ({
  '.nvmrc': `${node}\n`,
  'package.json': JSON.stringify({ name: 'numbers', version: '1.0.0', scripts: { test: script }, devDependencies }),
  'checks/support.js': "global.equal = require('assert').equal;\n",
});

const mocha = (from: string) => ({
  language: 'javascript',
  source: { path: 'src/numbers.js', text: (body: string) => `exports.twice = function (n) { return ${body}; };\n` },
  tests: {
    path: 'spec/unit/numbers.spec.js',
    text: (numbers: number[]) => `var twice = require('../../${from}/numbers.js').twice;
${each(numbers, (n) => `test('of ${n}', function () { equal(twice(${n}), ${2 * n}); });`)}
`,
  },
  id: (n: number) => `of ${n}`,
});

export const EXAMPLES: Record<string, Example> = {
  'watched-make': doubling({
    ...mocha('lib'),
    repairs: ['from watching npm test'],
    files: {
      ...project('make test', { mocha: '^10.2.0' }),
      Makefile: `test: lib
	TZ=UTC ./node_modules/.bin/mocha --ui tdd --require checks/support.js $(wildcard spec/*/*.spec.js)
lib:
	rm -rf lib && cp -r src lib
.PHONY: lib test
`,
    },
  }),
  'watched-grunt': doubling({
    ...mocha('lib'),
    repairs: ['from watching npm test'],
    files: {
      ...project('grunt test', { grunt: '0.4.5', 'grunt-mocha-test': '0.12.7', mocha: '2.5.3' }, '4'),
      'Gruntfile.js': `module.exports = function (grunt) {
  var options = { ui: 'tdd', require: 'checks/support.js' };
  grunt.initConfig({ mochaTest: { unit: { options: options, src: ['spec/**/*.spec.js'] } } });
  grunt.loadNpmTasks('grunt-mocha-test');
  grunt.registerTask('compile', function () { grunt.file.copy('src/numbers.js', 'lib/numbers.js'); });
  grunt.registerTask('test', ['compile', 'mochaTest']);
};
`,
    },
  }),
  'watched-gulp': doubling({
    ...mocha('lib'),
    repairs: ['from watching npm test'],
    files: {
      ...project('gulp test', { gulp: '^4.0.2', 'gulp-mocha': '^8.0.0' }),
      'gulpfile.js': `const gulp = require('gulp');
const mocha = require('gulp-mocha');
const build = () => gulp.src('src/*.js').pipe(gulp.dest('lib'));
const unit = () => gulp.src('spec/**/*.spec.js').pipe(mocha({ ui: 'tdd', require: './checks/support.js' }));
exports.build = build;
exports.test = gulp.series(build, unit);
`,
    },
  }),
};
