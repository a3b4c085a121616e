/* A program to profile. MORE adds work, and INLINED moves some. */
#include <stdlib.h>

#ifndef MORE
#define MORE 0
#endif
#ifdef INLINED
#define HELPER inline __attribute__((always_inline))
#else
#define HELPER __attribute__((noinline))
#endif

static volatile unsigned long sink;
static void *volatile block;

static HELPER void helper(void)
{
	for (unsigned long i = 0; i < 200; i++)
		sink = sink + i;
}

__attribute__((noinline)) static void parse(void)
{
	helper();
	for (int i = 0; i < MORE; i++) {
		block = malloc(24);
		free(block);
	}
}

int main(int argc, char **argv)
{
	for (long left = argc > 1 ? strtol(argv[1], NULL, 10) : 1000; left > 0; left--)
		parse();
	return 0;
}
