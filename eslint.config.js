import js from '@eslint/js';
import globals from 'globals';

const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property, message: 'Set text as text.' }));

export default [
  { ignores: ['target'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-restricted-properties': ['error', ...MARKUP] },
  },
  { files: ['**/tests/**'], languageOptions: { globals: globals.node } },
];
