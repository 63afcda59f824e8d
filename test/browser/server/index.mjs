/** What the browser tests add to web-test-runner's server. */
export const plugins = [];
export const middleware = [];
