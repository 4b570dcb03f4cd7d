// The bundle's command. All of its code is in lib/libratingsmith.so, which the Python module uses too.
void ratingsmith_main(void);

int main(void) { ratingsmith_main(); }
