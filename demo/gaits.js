const display = document.querySelector('#display');

display.addEventListener('change', ({ target: { name, value } }) => {
  for (const preview of document.querySelectorAll('walker-preview')) {
    if (name === 'view') preview.view = value;
    else Object.assign(preview, { paused: value === '0', playbackRate: Number(value) || 1 });
  }
});

// The elements start paused for such a viewer, and the switch should say so.
if (matchMedia('(prefers-reduced-motion: reduce)').matches) display.elements.rate.value = '0';
