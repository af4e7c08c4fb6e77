import { doubling, each, type Example } from '../shared/example.ts';

export const EXAMPLES: Record<string, Example> = {
  swiftpm: doubling({
    language: 'swift',
    untriedFor: "Swift's image",
    files: {
      'Package.swift': `// swift-tools-version:6.0
import PackageDescription

let package = Package(
  name: "Numbers",
  targets: [.target(name: "Numbers"), .testTarget(name: "NumbersTests", dependencies: ["Numbers"])]
)
`,
    },
    source: {
      path: 'Sources/Numbers/Numbers.swift',
      text: (body) => `public func twice(_ n: Int) -> Int { ${body} }\n`,
    },
    tests: {
      path: 'Tests/NumbersTests/TwiceTests.swift',
      text: (numbers) => `import Numbers
import XCTest

final class TwiceTests: XCTestCase {
${each(numbers, (n) => `  func testOf${n}() { XCTAssertEqual(twice(${n}), ${2 * n}) }`)}
}
`,
    },
    unit: 'Tests/NumbersTests',
    id: (n) => `TwiceTests > testOf${n}`,
  }),
};
