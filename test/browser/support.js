import '/dist/walker-preview.js';
import { executeServerCommand, sendMouse } from '@web/test-runner-commands';

export const BIPED = '/models/biped/rig.json';
/** The speed of that rig's walk, from its formula. */
export const BIPED_SPEED = 50 / 3;
const EVENTS = 'load error progress report comparereport play pause ended step loop timeupdate change'.split(
  ' ',
);
const mounted = [];

export const serverState = async () => (await fetch('/test-server/state')).json();
/** Whether the browser has closed the connection of a download from /models/slow/. */
export const isAbandoned = async (id) =>
  (await (await fetch(`/test-server/abandoned?id=${id}`)).json()).isAbandoned;
export const { hasCorpus } = await serverState();
export const corpusIt = hasCorpus ? it : (title) => it.skip(`${title} (there is no ../shared/corpus)`);

/** For a test that needs something which only Chromium lets a test do. */
export const chromiumIt = (reason) =>
  navigator.userAgent.includes('Chrome') ? it : (title) => it.skip(`${title} (${reason})`);

/** The same server under another origin. */
export const otherOrigin = `http://${location.hostname === 'localhost' ? '127.0.0.1' : 'localhost'}:${location.port}`;

/** Call in a suite's `afterEach`. */
export function unmountAll() {
  for (const element of mounted.splice(0)) element.remove();
  scrollTo(0, 0);
}

export function append(element) {
  mounted.push(element);
  return document.body.appendChild(element);
}

/** Adds an element to the page. Its `events` list everything that it has fired. */
export function mount(attributes = {}, style = '') {
  const element = document.createElement('walker-preview');
  element.style.cssText = `width: 320px; height: 240px; ${style}`;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.events = [];
  for (const type of EVENTS) element.addEventListener(type, (event) => element.events.push(event));
  return append(element);
}

/** Puts a file on the test server, and gives its path. server/stored.mjs lists what `serving` may say. */
export async function store(name, body, serving = {}) {
  await fetch(`/stored/${name}?${new URLSearchParams(serving)}`, { method: 'PUT', body });
  return `/stored/${name}`;
}

export const download = async (url) => (await fetch(url)).blob();

/** The URL of a page with the `body` given, and perhaps a `script` and a `policy` of its own. */
export const pageWith = (parts) => `/pages/embed.html?${new URLSearchParams(parts)}`;

/** Opens a page in a frame, and gives its element once that shows a walker or an error. */
export async function elementIn(url, size = { width: 400, height: 400 }) {
  const frame = append(Object.assign(document.createElement('iframe'), { src: url, ...size }));
  const element = () => frame.contentDocument?.querySelector('walker-preview');
  await until(() => element()?.shadowRoot?.querySelector('canvas[tabindex], [role=alert]'));
  const problem = find(element(), '[role=alert]');
  if (problem) throw new Error(problem.innerText);
  return element();
}

export const failureOf = (promise) =>
  promise.then(
    () => undefined,
    (error) => error,
  );

/** Gives a function that finds a button of the panel by the start of its label. */
export async function openTools(element) {
  await click(find(element, '[aria-label="Tools and shortcuts"]'));
  await until(() => find(element, '.tools'));
  return (label) => findAll(element, '.tools button').find((button) => button.innerText.startsWith(label));
}

export const eventsOf = (element, type) => element.events.filter((event) => event.type === type);

/** The next event of a type. An `error` that was not asked for rejects. */
export function next(element, type) {
  return new Promise((resolve, reject) => {
    element.addEventListener(type, resolve, { once: true });
    element.addEventListener('error', (event) => reject(new Error(event.detail.message)), { once: true });
  });
}

export async function loaded(attributes, style) {
  const element = mount(attributes, style);
  await next(element, 'load');
  await element.settled();
  return element;
}

export const still = (attributes, style) => loaded({ paused: '', ...attributes }, style);

export async function set(element, properties) {
  Object.assign(element, properties);
  await element.settled();
  return element;
}

export async function frames(count = 1) {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
}

export async function until(condition) {
  while (!(await condition())) await frames();
}

export const find = (element, selector) => element.shadowRoot.querySelector(selector);
export const findAll = (element, selector) => [...element.shadowRoot.querySelectorAll(selector)];
export const shownText = (element) => find(element, '.frame').innerText.replace(/\s+/g, ' ');
export const clipOf = (element) => element.report.clips[0];

/** Page coordinates of a point given as shares of a box's width and height. */
export function pointIn(target, across = 0.5, down = 0.5) {
  const { left, top, width, height } = target.getBoundingClientRect();
  return [Math.round(left + across * width), Math.round(top + down * height)];
}

export function click(target) {
  target.scrollIntoView({ block: 'nearest' });
  return sendMouse({ type: 'click', position: pointIn(target) });
}

export async function drag(from, to) {
  await sendMouse({ type: 'move', position: from });
  await sendMouse({ type: 'down' });
  await sendMouse({ type: 'move', position: to });
  await sendMouse({ type: 'up' });
}

/** `type` is `touchStart`, `touchMove` or `touchEnd`; the points are the fingers still down. */
export async function touch(type, ...points) {
  await executeServerCommand('touch', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  await frames(2);
}

export function pick(element, menu, label) {
  const select = find(element, `select[aria-label="${menu}"]`);
  select.selectedIndex = [...select.options].findLastIndex((option) => option.text === label);
  select.dispatchEvent(new Event('change'));
  return element.settled();
}
