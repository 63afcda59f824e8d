import { writeFileSync } from 'node:fs';

/** Both test runners write their counts in this shape, for one total at the end. */
export function emptyTally() {
  return { passed: 0, failed: 0, skipped: 0 };
}

/** A reporter for `node --test`. Node's own summary leaves out skipped suites; here each counts as one. */
export default async function* nodeTally(events) {
  const tally = emptyTally();
  for await (const { type, data } of events) {
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    if (data.skip || data.todo) tally.skipped++;
    else if (type === 'test:pass') tally.passed += data.details.type === 'suite' ? 0 : 1;
    else if (data.details.error.failureType !== 'subtestsFailed') tally.failed++;
  }
  yield JSON.stringify(tally);
}

function testsOf(suite) {
  return suite ? [...suite.tests, ...suite.suites.flatMap(testsOf)] : [];
}

/** A reporter for web-test-runner. A file that fails outside any test, as on import, counts as one failure. */
export function browserTally(destination) {
  return {
    stop({ sessions }) {
      const tally = emptyTally();
      for (const session of sessions) {
        const failedBefore = tally.failed;
        for (const { skipped, passed } of testsOf(session.testResults)) {
          tally[skipped ? 'skipped' : passed ? 'passed' : 'failed']++;
        }
        if (!session.passed && tally.failed === failedBefore) tally.failed++;
      }
      writeFileSync(destination, JSON.stringify(tally));
    },
  };
}
