// For a moment after a press, and after controls have changed, no control can be pressed. So a
// double tap counts once, and a tap that was meant for the game does not hit what follows it.
// A control of the class `quick` is meant to be pressed again and again, and is left alone.

const DOUBLE_TAP_MS = 500;

let [until, timer] = [0, 0];

export const isGuarded = () => document.body.classList.contains('guarded');

export function guard(ms = DOUBLE_TAP_MS) {
  until = Math.max(until, performance.now() + ms);
  document.body.classList.add('guarded');
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.remove('guarded'), until - performance.now());
}

// The style sheet keeps pointers off the controls, but a key clicks them too.
addEventListener('click', (event) => {
  if (!(event.target instanceof Element) || !event.target.closest(':is(button, a):not(.quick)')) return;
  if (!isGuarded()) return guard();
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

addEventListener('keydown', (event) => {
  const isPress = event.key === ' ' || event.key === 'Enter';
  if (!isPress || !(event.target instanceof HTMLButtonElement)) return;
  if (event.repeat || (isGuarded() && !event.target.matches('.quick'))) event.preventDefault();
}, { capture: true });
