// Package kubectl runs a real kubectl against admitsim serve, each as a process of its own.
package kubectl
