/* The normal and Student's t distributions, accurate in the lower tail however far out. */
#pragma once

/* The share that a 95% interval leaves out on each side. */
#define TAIL_OF_95 0.025

double normal_cdf(double z);
double normal_quantile(double p);
double t_cdf(double t, double df);
double t_quantile(double p, double df);
