// Depth alone, for a shadow map.
void main() {
#ifdef CUTOUT
    if (surfaceColor().a < argument.x) discard;
#endif
}
