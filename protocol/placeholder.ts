/** What a masked value becomes: its kind and a keyed hash, as in `[TOKEN_3fa91c07d2]`. */
export const PLACEHOLDER = /\[(?:PRIVATE_KEY|TOKEN|JWT|SECRET|EMAIL|IP|USER)_[0-9a-f]{10}\]/;
