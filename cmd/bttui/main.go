// Command bttui is a terminal debugger and stepper for BehaviorTree.CPP XML trees.
package main

import "bttui/cmd/bttui/cli"

func main() { cli.Main() }
