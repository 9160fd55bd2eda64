// Package workload does what controllers do after a write: they keep the books of quotas, and
// they make a workload's Pods and claims and roll it out.
package workload

import (
	"cmp"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/apiserver/pkg/authentication/user"
	daemonutil "k8s.io/kubernetes/pkg/controller/daemon/util"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// workload is a kind whose controller makes Pods from a template.
type workload struct {
	template string
	// owner is the kind that owns the Pods, and account the controller's ServiceAccount.
	owner   schema.GroupVersionKind
	account string
	// finish adds what the controller adds.
	finish func(pod *corev1.Pod, workload map[string]any) error
}

// revisionHash stands for the hash of a template, which no rule can depend on.
const revisionHash = "0000000000"

var workloads = map[schema.GroupKind]workload{
	{Kind: "ReplicationController"}:      {"spec.template", corev1.SchemeGroupVersion.WithKind("ReplicationController"), "replication-controller", nil},
	{Group: "apps", Kind: "ReplicaSet"}:  {"spec.template", appsv1.SchemeGroupVersion.WithKind("ReplicaSet"), "replicaset-controller", nil},
	{Group: "apps", Kind: "Deployment"}:  {"spec.template", appsv1.SchemeGroupVersion.WithKind("ReplicaSet"), "replicaset-controller", ofDeployment},
	{Group: "apps", Kind: "StatefulSet"}: {"spec.template", appsv1.SchemeGroupVersion.WithKind("StatefulSet"), "statefulset-controller", ofStatefulSet},
	{Group: "apps", Kind: "DaemonSet"}:   {"spec.template", appsv1.SchemeGroupVersion.WithKind("DaemonSet"), "daemon-set-controller", ofDaemonSet},
	{Group: "batch", Kind: "Job"}:        {"spec.template", batchv1.SchemeGroupVersion.WithKind("Job"), "job-controller", ofJob},
	{Group: "batch", Kind: "CronJob"}:    {"spec.jobTemplate.spec.template", batchv1.SchemeGroupVersion.WithKind("Job"), "job-controller", ofCronJob},
}

// FirstPod returns the Pod that a saved workload's controller would create first,
// or nil for any other object.
func FirstPod(saved map[string]any) (*settings.Pod, error) {
	owner := unstructured.Unstructured{Object: saved}
	w, ok := workloads[owner.GroupVersionKind().GroupKind()]
	if !ok {
		return nil, nil
	}
	at, err := fieldref.Parse(w.template)
	if err != nil {
		return nil, err
	}
	written, _ := at.Get(saved)
	fields, _ := written.(map[string]any)
	var template corev1.PodTemplateSpec
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &template); err != nil {
		return nil, err
	}
	pod := &corev1.Pod{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{
			GenerateName: owner.GetName() + "-", Namespace: owner.GetNamespace(),
			Labels: template.Labels, Annotations: template.Annotations, Finalizers: template.Finalizers,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(&owner, w.owner)},
		},
		Spec: template.Spec,
	}
	if w.finish != nil {
		err = w.finish(pod, saved)
	}
	return &settings.Pod{Object: api.JSON(pod), Template: at, Creator: controller(w.account)}, err
}

func controller(account string) user.Info {
	return apiserver.Controller{Info: &user.DefaultInfo{
		Name:   serviceaccount.MakeUsername(metav1.NamespaceSystem, account),
		Groups: append(serviceaccount.MakeGroupNames(metav1.NamespaceSystem), user.AllAuthenticated),
	}}
}

func ofDeployment(pod *corev1.Pod, _ map[string]any) error {
	metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.DefaultDeploymentUniqueLabelKey, revisionHash)
	return nil
}

func ofDaemonSet(pod *corev1.Pod, _ map[string]any) error {
	metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.DefaultDaemonSetUniqueLabelKey, revisionHash)
	daemonutil.AddOrUpdateDaemonPodTolerations(&pod.Spec)
	return nil
}

func ofJob(pod *corev1.Pod, job map[string]any) error {
	pod.Finalizers = append(pod.Finalizers, batchv1.JobTrackingFinalizer)
	spec, _ := job["spec"].(map[string]any)
	if spec["completionMode"] != string(batchv1.IndexedCompletion) {
		return nil
	}
	const index, variable = batchv1.JobCompletionIndexAnnotation, "JOB_COMPLETION_INDEX"
	pod.Spec.Hostname = pod.GenerateName + "0"
	pod.GenerateName += "0-"
	metav1.SetMetaDataLabel(&pod.ObjectMeta, index, "0")
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, index, "0")
	if spec["backoffLimitPerIndex"] != nil {
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, batchv1.JobIndexFailureCountAnnotation, "0")
	}
	for _, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i, c := range containers {
			if !slices.ContainsFunc(c.Env, func(v corev1.EnvVar) bool { return v.Name == variable }) {
				from := &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.labels['" + index + "']"}}
				containers[i].Env = append(c.Env, corev1.EnvVar{Name: variable, ValueFrom: from})
			}
		}
	}
	return nil
}

// ofCronJob adds the labels that the server gives to the template of a Job. The zeros stand for the minute of the run.
func ofCronJob(pod *corev1.Pod, cronJob map[string]any) error {
	job := &pod.OwnerReferences[0]
	job.Name += "-00000000"
	pod.GenerateName = job.Name + "-"
	for _, prefix := range []string{"", "batch.kubernetes.io/"} {
		metav1.SetMetaDataLabel(&pod.ObjectMeta, prefix+"job-name", job.Name)
		metav1.SetMetaDataLabel(&pod.ObjectMeta, prefix+"controller-uid", string(job.UID))
	}
	template, _, _ := unstructured.NestedMap(cronJob, "spec", "jobTemplate")
	return ofJob(pod, template)
}

func ofStatefulSet(pod *corev1.Pod, saved map[string]any) error {
	var set appsv1.StatefulSet
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(saved, &set); err != nil {
		return err
	}
	ordinal := strconv.Itoa(int(cmp.Or(set.Spec.Ordinals, &appsv1.StatefulSetOrdinals{}).Start))
	name := set.Name + "-" + ordinal
	pod.Name, pod.Spec.Hostname, pod.Spec.Subdomain = name, name, set.Spec.ServiceName
	metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.StatefulSetRevisionLabel, set.Name+"-"+revisionHash)
	metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.StatefulSetPodNameLabel, name)
	metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.PodIndexLabel, ordinal)
	// The claims go last, where the controller has them first, so that an error's index is the template's.
	for _, claim := range set.Spec.VolumeClaimTemplates {
		volume := corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name + "-" + name},
		}}
		if i := slices.IndexFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == claim.Name }); i >= 0 {
			pod.Spec.Volumes[i] = volume
		} else {
			pod.Spec.Volumes = append(pod.Spec.Volumes, volume)
		}
	}
	return nil
}
