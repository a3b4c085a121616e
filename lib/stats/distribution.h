/* The normal and Student's t distributions, accurate in the lower tail however far out. */
#pragma once

double normal_cdf(double z);
double normal_quantile(double p);
double t_cdf(double t, double df);
double t_quantile(double p, double df);
