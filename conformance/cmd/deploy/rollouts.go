package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// patience is how long a rollout may make no progress. The controllers back off after a refusal.
const patience = 45 * time.Second

// awaitRollouts plays the kubelet until every workload has its Pods. If one gets stuck, it returns what its controller said.
func (a *app) awaitRollouts(ctx context.Context) (stuck string, _ error) {
	for progress := time.Now(); time.Since(progress) < patience; time.Sleep(500 * time.Millisecond) {
		started, err := a.startPods(ctx)
		if started {
			progress = time.Now()
		}
		done, errDone := a.rolledOut(ctx)
		if err := errors.Join(err, errDone); err != nil || done {
			return "", err
		}
	}
	events, err := a.typed.CoreV1().Events(a.namespace).List(ctx, metav1.ListOptions{FieldSelector: "reason=FailedCreate"})
	if err != nil || len(events.Items) == 0 {
		return "", errors.Join(errors.New("a rollout is stuck, and no controller says why"), err)
	}
	return events.Items[len(events.Items)-1].Message, nil
}

// startPods makes the pending Pods ready, or finishes them if they are a Job's.
func (a *app) startPods(ctx context.Context) (started bool, _ error) {
	client := a.typed.CoreV1().Pods(a.namespace)
	pending, err := client.List(ctx, metav1.ListOptions{FieldSelector: "status.phase=Pending"})
	if err != nil {
		return false, err
	}
	for _, pod := range pending.Items {
		status := fmt.Sprintf(`{"phase":"Running","conditions":[{"type":"Ready","status":"True","lastTransitionTime":%q}]}`,
			time.Now().Add(-time.Minute).UTC().Format(time.RFC3339))
		if pod.Spec.RestartPolicy == corev1.RestartPolicyNever {
			status = `{"phase":"Succeeded"}`
		}
		_, err := client.Patch(ctx, pod.Name, types.MergePatchType, []byte(`{"status":`+status+`}`), metav1.PatchOptions{}, "status")
		started = started || err == nil // it may have been deleted since
	}
	return started, nil
}

func (a *app) rolledOut(ctx context.Context) (bool, error) {
	all := metav1.ListOptions{}
	deployments, errDeployments := a.typed.AppsV1().Deployments(a.namespace).List(ctx, all)
	sets, errSets := a.typed.AppsV1().StatefulSets(a.namespace).List(ctx, all)
	jobs, errJobs := a.typed.BatchV1().Jobs(a.namespace).List(ctx, all)
	if err := errors.Join(errDeployments, errSets, errJobs); err != nil {
		return false, err
	}
	done := true
	for _, d := range deployments.Items {
		s, n := d.Status, *d.Spec.Replicas
		done = done && s.ObservedGeneration == d.Generation && s.Replicas == n && s.UpdatedReplicas == n && s.ReadyReplicas == n
	}
	for _, set := range sets.Items {
		s, n := set.Status, *set.Spec.Replicas
		done = done && s.ObservedGeneration == set.Generation && s.Replicas == n && s.UpdatedReplicas == n && s.ReadyReplicas == n
	}
	for _, job := range jobs.Items {
		done = done && job.Status.CompletionTime != nil
	}
	return done, nil
}
